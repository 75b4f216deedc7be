kafka: embedded
clients:
  Acme: ./bin/acme-driver
