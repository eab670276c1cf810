open: Comprobar y descargar
title: Reparto limpio
note: El salón se compromete con sus dados y cartas antes de jugar. Tu navegador acaba de comprobarlo.
proven: "Probado:"
failed: "Fallo:"
unchecked: "Sin comprobar:"
as_noted: el compromiso es el que vio este navegador durante la partida.
not_as_noted: el compromiso no es el que vio este navegador durante la partida.
not_noted: que este sea el compromiso mostrado durante la partida, porque este navegador no lo anotó.
changed: el compromiso cambia en el paso {step}.
seed: la semilla revelada es la comprometida.
wrong_seed: la semilla revelada no es la comprometida.
not_over: la semilla, que es secreta hasta que termine la partida.
seed_secret: la semilla, que mostraría lo que las reglas mantienen oculto.
rerun: que la semilla y las reglas lleven a cada paso. Para eso, ejecuta «stakehall verify» con el archivo JSON.
cards: "cada carta que viste estaba en su lugar sellado: {cards} en {hands} {hands|mano|manos}."
seal_broken: las cartas de la mano {hand} no coinciden con su mazo sellado.
shuffle: la mezcla en sí. El sello solo fija el mazo antes de que se vea ninguna carta.
commitment: Compromiso
revealed: Semilla
download: Descargar {format}
