open: Comprobar y descargar
title: Reparto limpio
summary:
  failed: La comprobación ha fallado. Este registro no coincide con lo que el salón comprometió.
  unproven: No hay nada probado sobre este reparto. Tampoco se ha encontrado nada incorrecto.
  no_chance: En este juego no se reparte ni se tira nada, así que no hay reparto que probar.
  seed: Solo está probada la semilla. Este navegador no ha comprobado que las cartas, los dados o los tiempos salgan de ella.
  cards: Está probado que las cartas que viste coinciden con el mazo sellado. Su mezcla no está probada.
no_cards: el mazo sellado, porque no se te mostró ninguna de sus cartas.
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
