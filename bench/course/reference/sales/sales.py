import pandas as pd


def revenue(rows):
    table = pd.DataFrame(rows, columns=["item", "count", "price"])
    return float((table["count"] * table["price"]).sum())
