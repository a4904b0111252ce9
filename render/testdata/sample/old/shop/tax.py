TAX = {'de':19}
