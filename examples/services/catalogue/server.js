const express = require("express");

const app = express();
app.get("/products/:sku", (request, response) => response.json({ price: 12 }));
app.listen(8080);
