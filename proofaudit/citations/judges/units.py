"""The units, currencies and scales that may go with a figure."""

from dataclasses import dataclass

# A line is a dimension, then the names of each size. A name may have several readings.
_TABLE = """
time: 1e-9 ns nanosecond; 1e-6 μs microsecond; 1e-3 ms millisecond 毫秒; 1 s sec second 秒
time: 60 m min minute 分钟 分; 3600 h hr hour hourly 小时 个小时 時間; 86400 d day daily 天 日
time: 604800 wk week weekly 周 星期 个星期 週間; 2629800 mo month monthly 月 个月 ヶ月 か月
time: 31557600 yr year yearly annually annum 年 岁 歳; 315576e3 decade; 315576e4 century centuries
clock: 1 am a.m; 2 pm p.m
mass: 1e-6 μg mcg microgram; 1e-3 mg milligram 毫克; 1 g gram 克; 1e3 kg kilo kilogram 公斤 千克
mass: 28.35 oz ounce; 453.6 lb pound; 1e6 ton tonne 吨
length: 1e-9 nm; 1e-6 μm micron; 1e-3 mm millimetre millimeter 毫米
length: 1e-2 cm centimetre centimeter 厘米; 1 m metre meter 米; 1e3 km kilometre kilometer 公里 千米
length: 0.0254 inch inches; 0.3048 ft foot feet; 0.9144 yd yard; 1609 mi mile
area: 4047 acre; 1e4 ha hectare
volume: 1e-3 ml millilitre milliliter 毫升; 1 l litre liter 升; 3.785 gal gallon
volume: 0.005 tsp teaspoon; 0.015 tbsp tablespoon; 0.24 cup
speed: 1 km/h kph; 1.609 mph; 1.852 knot
data: 0.125 bit; 1 byte; 1e3 kb kib kilobyte; 1e6 mb mib megabyte; 1e9 gb gib gigabyte
data: 1e12 tb tib terabyte; 1e15 pb petabyte; 125e3 Mb mbit megabit; 125e6 Gb gbit gigabit
bandwidth: 1e3 kbps; 1e6 mbps; 1e9 gbps
frequency: 1 hz hertz; 1e3 khz; 1e6 mhz megahertz; 1e9 ghz gigahertz
power: 1e-3 mW milliwatt; 1 w watt; 1e3 kw kilowatt; 1e6 mw megawatt; 1e9 gw gigawatt; 746 hp
energy: 1 wh; 1e3 kwh; 1e6 mwh; 1e9 gwh
voltage: 1e-3 mv millivolt; 1 V volt; 1e3 kv kilovolt
current: 1e-3 mA milliamp; 1 amp ampere
pressure: 1 Pa pascal; 1e3 kpa; 1e6 mpa; 6895 psi
temperature: 1 °c C celsius centigrade ° degree 度; 2 °f F fahrenheit ° degree 度
share: 0.01 % percent pct; 0.001 ‰; 1e-6 ppm
difference: 1 percentagepoint pp; 0.01 basispoint bp
USD: 1 $ us$ usd dollar 美元; 0.01 ¢ cent
CAD: 1 $ c$ ca$ cad dollar
AUD: 1 $ a$ au$ aud dollar
EUR: 1 € eur euro 欧元; 0.01 cent
GBP: 1 £ gbp pound 英镑; 0.01 pence
JPY: 1 ¥ jpy yen 円 日元
CNY: 1 ¥ cny rmb yuan 元
INR: 1 ₹ inr rupee
KRW: 1 ₩ krw
RUB: 1 ₽ rub rouble ruble
CHF: 1 chf franc
"""
_COUNTERS = "个個人名位次回倍件本张条台层章页种号点"

SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "crore": 10**7}
SCALES |= {"million": 10**6, "mn": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
SCALES |= {"k": 10**3, "万": 10**4, "亿": 10**8, "億": 10**8}
# Without a currency these may be metres, minutes or bytes.
MONEY_SCALES = {"m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12, "tn": 10**12}


@dataclass(frozen=True, slots=True)
class Unit:
    dimension: str
    size: float


def _read_table() -> dict[str, frozenset[Unit]]:
    units = {counter: frozenset({Unit(counter, 1)}) for counter in _COUNTERS}
    for line in _TABLE.strip().splitlines():
        dimension, _, sizes = line.partition(": ")
        for size, *names in map(str.split, sizes.split(";")):
            for name in names:
                units[name] = units.get(name, frozenset()) | {Unit(dimension, float(size))}
    return units


_UNITS = _read_table()
UNSPACED_UNITS = sorted((name for name in _UNITS if name >= "\u3040"), key=len, reverse=True)


def units_named(name: str | None) -> frozenset[Unit]:
    """Each reading of a name; none if it is no unit. Case tells `Mb` from `MB`."""
    name = (name or "").replace(" ", "")
    lower = name.lower()
    singular = lower.removesuffix("s") if len(lower) > 2 else lower
    return _UNITS.get(name) or _UNITS.get(lower) or _UNITS.get(singular, frozenset())
