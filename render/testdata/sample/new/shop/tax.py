TAX = {"de": 19}
