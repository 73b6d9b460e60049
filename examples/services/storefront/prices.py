import os

import requests


def price_of(sku):
    url = f"{os.environ['CATALOGUE_URL']}/products/{sku}"
    return requests.get(url, timeout=5).json()["price"]
