def total(items):
    return sum(item.price for item in items)


def refund(user, order):
    amount = total(order.items)
    log("refund", order.id)
    pay(user, amount * 2)
