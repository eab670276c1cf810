# Adds HTTPS to docker-compose.yml. HALL_NAME must lead to this machine, on ports 80 and 443.
#
#   echo HALL_NAME=hall.example.org >> .env
#   docker compose -f docker-compose.yml -f deploy/compose.https.yml up --build --wait

services:
  proxy:
    environment:
      HALL_NAME: ${HALL_NAME:?add HALL_NAME=hall.example.org to .env}
    ports: ["80:80", "443:443"]
  gateway:
    environment:
      STAKEHALL_PUBLIC_URL: https://${HALL_NAME:?add HALL_NAME=hall.example.org to .env}
