def total(items,country):
    # add up the items
    net = sum(i.price*i.count for i in items)
    return round_to(net, TAX[country], 2)


def checkout(cart, user):
    if user.verified:
        reserve(cart)
        charge(user, cart)
