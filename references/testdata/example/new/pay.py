def charge(cents, user):
    print(user, cents)
