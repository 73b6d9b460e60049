import json
import sys
import time

PRICE_PER_KILO = 1.2


def volume_weight(parcel):
    return parcel["litres"] / 5


# Implements: SW-REQ-001
def billable_weight(parcel):
    return round(max(parcel["kilos"], volume_weight(parcel)))


# Mirrors: js/quote.js:calcPrice
def price_of(parcel):
    return 4 + PRICE_PER_KILO * billable_weight(parcel)


print(json.dumps({"price": price_of(json.load(sys.stdin)), "quoted_at": time.time()}))
