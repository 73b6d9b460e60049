languages: [javascript, typescript]
clues: ['@Controller', '@JsonController', setGlobalPrefix, RouterModule, enableVersioning]
patterns:
  - {call: Controller|JsonController, marks: class, when: {$0.version: '^\d'}, prefix: [v$0.version/$0.path, v$0.version]}
  - {call: Controller|JsonController, marks: class, when: {$0.path: ''}, prefix: [$0.path, $0]}
  - {call: Controller|JsonController, marks: class, prefix: $0}
  - {call: setGlobalPrefix, prefix: $0, everywhere: true}
  - {call: Get|Post|Put|Patch|Delete|Head|Options|All, marks: function, serves: [$0, /], method: $CALL}
  - {call: register|forRoutes, on: RouterModule, hides: a module may put a prefix before its routes}
  - {call: enableVersioning, hides: versioning may put a prefix before routes}
