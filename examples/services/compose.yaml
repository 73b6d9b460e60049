services:
  storefront:
    build: storefront
    environment:
      CATALOGUE_URL: http://catalogue:8080
  catalogue:
    build: catalogue
