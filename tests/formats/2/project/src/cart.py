def checkout_total():
    pass
