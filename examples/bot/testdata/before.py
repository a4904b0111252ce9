def total(items):
    return sum( item.price for item in items )


def refund(user, order):
    check_owner(user, order)
    amount = total(order.items)
    log("refund", order.id)
    pay(user, amount)
