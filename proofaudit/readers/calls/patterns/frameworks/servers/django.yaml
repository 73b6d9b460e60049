# Django's URL configurations, and the routers of Django REST framework.
languages: [python]
clues: [urlpatterns, .register(]
keeps_slash: true
patterns:
  - {call: path|re_path|url, bare: true, when: {$1.CALL: ^include$}, of: $1.0, prefix: $0, guess: true}
  - {call: path|re_path|url, bare: true, when: {$1: '^\{urls\}$'}, of: $1, prefix: $0, guess: true}
  - {call: path|re_path|url, on: django.*, bare: true, unless: {$1.CALL: ^include$, $1: '^\{urls\}$'}, serves: $0}
  - call: register
    on: \w*Router
    serves: [$0, $prefix]
    actions:
      list: GET /
      create: POST /
      retrieve: GET /{pk}/
      update: PUT /{pk}/
      partial_update: PATCH /{pk}/
      destroy: DELETE /{pk}/
    hides: a view set may have further actions
