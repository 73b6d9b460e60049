# A block of `resources` stands below one member, which `..` steps out of.
languages: [ruby]
clues: [routes.draw, 'resources :']
patterns:
  - {call: namespace, bare: true, of: $LAST, prefix: [$path, $0]}
  - {call: scope, bare: true, arguments: 2, of: $LAST, prefix: $0}
  - {call: scope, bare: true, of: $LAST, prefix: $path}
  - {call: member, bare: true, of: $LAST, prefix: '../{id}'}
  - {call: collection, bare: true, of: $LAST, prefix: ..}
  - call: resources
    bare: true
    serves: [$path, $0]
    of: $LAST
    prefix: ['$path/{${0|-s}_id}', '$0/{${0|-s}_id}']
    only: $only
    without: $except
    actions:
      index: GET /
      new: GET /new
      create: POST /
      show: GET /{id}
      edit: GET /{id}/edit
      update: PUT|PATCH /{id}
      destroy: DELETE /{id}
  - call: resource
    bare: true
    serves: [$path, $0]
    of: $LAST
    prefix: [$path, $0]
    only: $only
    without: $except
    actions: {new: GET /new, create: POST /, show: GET /, edit: GET /edit, update: PUT|PATCH /, destroy: DELETE /}
  - {call: root, bare: true, serves: /, method: GET}
  - {call: &verb get|post|put|patch|delete|match, bare: true, when: {$on: collection}, serves: ../$0, method: [$via, $CALL]}
  - {call: *verb, bare: true, when: {$on: member}, serves: '../{id}/$0', method: [$via, $CALL]}
  - {call: *verb, bare: true, serves: [$0, $KEY], method: [$via, $CALL]}
  - {call: mount|devise_for|draw|concerns, bare: true, hides: an engine or another file adds routes}
