def charge(user, cents):
    print(user, cents)
