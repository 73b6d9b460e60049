"""Every kind of change, and what it does to a consumer."""

from typing import NamedTuple

from proofaudit.model.contracts.api_change import Compatibility

_BREAKS, _MAY, _SAFE = Compatibility


class Effect(NamedTuple):
    accepted: Compatibility
    """In what the provider accepts: a request, or an event that it receives."""
    returned: Compatibility
    """In what it gives: a response, a webhook, or an event that it sends."""


NARROWS = Effect(_BREAKS, _SAFE)
WIDENS = Effect(_SAFE, _BREAKS)
DIFFERS = Effect(_BREAKS, _BREAKS)
UNKNOWN = Effect(_MAY, _MAY)
HARMLESS = Effect(_SAFE, _SAFE)
# A provider may ignore what it no longer knows, or refuse it.
DROPPED = Effect(_MAY, _BREAKS)

RULES: dict[str, Effect] = {
    "operation-added": HARMLESS,
    "operation-removed": DIFFERS,
    "operation-moved": DIFFERS,
    "operation-undescribed": UNKNOWN,
    "base-path-added": HARMLESS,
    "base-path-changed": UNKNOWN,
    "field-added": HARMLESS,
    "required-field-added": NARROWS,
    "field-removed": DROPPED,
    "field-forbidden": DIFFERS,
    "parameter-added": HARMLESS,
    "required-parameter-added": NARROWS,
    "parameter-removed": DROPPED,
    "header-added": HARMLESS,
    "required-header-added": NARROWS,
    "header-removed": DROPPED,
    "body-added": HARMLESS,
    "required-body-added": NARROWS,
    "body-removed": DIFFERS,
    "now-required": NARROWS,
    "now-optional": WIDENS,
    "media-type-added": HARMLESS,
    "media-type-removed": DIFFERS,
    "success-status-added": HARMLESS,
    "success-status-removed": DIFFERS,
    "error-status-added": HARMLESS,
    "error-status-removed": HARMLESS,
    "key-widened": WIDENS,
    "key-narrowed": NARROWS,
    "required-credential-added": NARROWS,
    "credential-removed": WIDENS,
    "callback-added": HARMLESS,
    "callback-removed": DIFFERS,
    "side-added": HARMLESS,
    "side-removed": DIFFERS,
    "type-widened": WIDENS,
    "type-narrowed": NARROWS,
    "type-changed": DIFFERS,
    "now-nullable": WIDENS,
    "no-longer-nullable": NARROWS,
    "values-added": WIDENS,
    "values-removed": NARROWS,
    "constraint-loosened": WIDENS,
    "constraint-tightened": NARROWS,
    "constraint-changed": DIFFERS,
    "pattern-changed": UNKNOWN,
    "discriminator-changed": DIFFERS,
    "subtype-renamed": UNKNOWN,
    "json-support-dropped": UNKNOWN,
    "listed-value-added": HARMLESS,
    "listed-value-removed": NARROWS,
    "object-closed": Effect(_MAY, _SAFE),
    "object-opened": HARMLESS,
    "alternative-added": WIDENS,
    "alternative-removed": NARROWS,
    "alternatives-overlap": UNKNOWN,
    "subschema-added": NARROWS,
    "subschema-removed": WIDENS,
    "condition-added": NARROWS,
    "condition-removed": WIDENS,
    "condition-changed": UNKNOWN,
    "default-added": HARMLESS,
    "default-changed": Effect(_MAY, _SAFE),
    "encoding-changed": DIFFERS,
    "annotation-changed": HARMLESS,
    "promise-weakened": UNKNOWN,
    "numbered-field-added": HARMLESS,
    "required-numbered-field-added": NARROWS,
    "numbered-field-removed": DIFFERS,
    "numbered-field-reserved": WIDENS,
    "numbered-value-added": HARMLESS,
    "numbered-value-removed": Effect(_BREAKS, _MAY),
    "numbered-value-reserved": NARROWS,
    "number-changed": DIFFERS,
    "reservation-used": DIFFERS,
    "reservation-dropped": UNKNOWN,
    "not-compared": UNKNOWN,
}
