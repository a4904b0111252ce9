from pay import charge

charge("guest", 100)
