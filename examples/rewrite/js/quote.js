const PRICE_PER_KILO = 1.2

function volumeWeight (parcel) {
  return parcel.litres / 5
}

// Implements: SW-REQ-001
function billableWeight (parcel) {
  return Math.round(Math.max(parcel.kilos, volumeWeight(parcel)))
}

function calcPrice (parcel) {
  return 4 + PRICE_PER_KILO * billableWeight(parcel)
}

function faxLabel (parcel) {
  return `PARCEL ${parcel.kilos} KG`
}

const parcel = JSON.parse(require('fs').readFileSync(0, 'utf8'))
console.log(JSON.stringify({ price: calcPrice(parcel), quoted_at: Date.now() }))
