openapi: 3.1.0
info:
    title: What the llm judge needs of a chat endpoint
    description: Written from the caller's side. A real server offers much more.
    version: "1"
servers:
    - url: /v1
paths:
    /chat/completions:
        post:
            requestBody:
                content:
                    application/json:
                        schema:
                            type: object
                            required: [model, messages]
                            properties:
                                model: {type: string}
                                messages:
                                    type: array
                                    items:
                                        type: object
                                        required: [role, content]
                                        properties:
                                            role: {enum: [system, user]}
                                            content: {type: string}
            responses:
                "200":
                    description: The first choice holds the model's reply as text.
                    content:
                        application/json:
                            example:
                                choices:
                                    - finish_reason: stop
                                      message:
                                          content: '{"reasoning": "It says so.", "supported": true, "confidence": 0.9}'
