open: Comprobar y descargar
title: Reparto limpio
deal:
  proven: "Probado: el salón no eligió ninguna carta, dado ni tiempo de los que viste."
  fixed: El reparto quedó fijado antes de jugar, pero no está probado que el salón no lo eligiera.
  unproven: No está probado.
  failed: "Fallo: este registro no coincide con lo que el salón comprometió."
  no_chance: En este juego no se reparte ni se tira nada, así que no hay reparto que probar.
why:
  no_pledge: Ningún secreto tuyo entró en la mezcla.
  not_kept: Este navegador no anotó la mezcla. Compruébalo en el dispositivo con el que te sentaste.
  left_out: "{names} {names|quedó|quedaron} fuera de la mezcla, lo que puede dar un segundo intento a quien hace trampa."
  not_over: La semilla es secreta hasta que termine la partida.
  seed_secret: El salón no ha mostrado la semilla de esta partida.
  no_rules: Esta página no sabe repetir el reparto de este juego. Ejecuta «stakehall verify» con el archivo JSON.
  not_dealt: La partida terminó antes de que se repartiera nada.
  no_cards: No se te mostró ninguna de las cartas selladas.
warning:
  called_off_after_reveal: La partida se anuló después de que revelaras tu secreto. Así un salón podría descartar un reparto.
  void_after_reveal: Se anuló una mano después de que revelaras tu secreto. Así un salón podría descartar un reparto.
  set_aside_after_reveal: Se apartó un mazo sellado después de que revelaras tu secreto. Así un salón podría descartar un reparto.
  lost_after_reveal: El salón ya no conoce una partida en la que revelaste tu secreto. Así podría descartar un reparto.
  recommitted: El salón volvió a pedir tu secreto para otro reparto. No se le dio. Un salón honesto nunca hace esto.
  pledge_unused: La partida empezó sin el secreto de este navegador, así que su reparto no se puede probar aquí.
problem:
  commitment_not_kept: El compromiso no es el que vio este navegador durante la partida.
  commitment_changed: El compromiso cambia en el paso {step}.
  pledge_not_kept: La promesa de tu asiento no es la que hizo este navegador.
  pledges_changed: Las promesas de los jugadores cambian en el paso {step}.
  dealt_early: Se repartió antes de que terminara la mezcla.
  other_pledges_mixed: La mezcla terminó con promesas distintas de las del principio.
  wrong_reveal: Un secreto de la mezcla no es el que prometió su jugador.
  wrong_left_out: El salón no dijo la verdad sobre quién quedó fuera de la mezcla.
  wrong_seed: La semilla no es la comprometida.
  wrong_source: El compromiso no cubre las promesas y las condiciones que se muestran.
  not_from_seed: Lo que viste en el paso {step} no sale de la semilla.
  wrong_seal: El mazo del paso {step} no coincide con su sello.
  wrong_card: Una carta del paso {step} no es la sellada en su lugar.
  card_twice: Una carta se reparte por segunda vez en el paso {step}.
  unopened_card: La mesa del paso {step} muestra una carta cuyo sello no se abrió.
  wrong_deck_pledges: El mazo del paso {step} no se mezcló con las promesas que se mostraron.
  wrong_deck_reveal: Un secreto del paso {step} no es el que prometió su jugador.
  wrong_first_seat: No empieza el jugador que eligió la mezcla.
  deck_not_kept: El mazo repartido no es el que este navegador vio sellar.
  deck_pledge_not_kept: Un mazo se mezcló sin la promesa que hizo este navegador.
  unreadable: El registro no tiene la forma que escribe un salón.
cards: "Cada carta que viste estaba en su lugar sellado: {cards} en {hands} {hands|mano|manos}."
hall_knows: Aun así, el salón conoce las cartas y los dados durante la partida, y podría contárselo a alguien. Ninguna comprobación lo descarta.
yourself: Compruébalo por tu cuenta
yourself_note: "Esta página viene del salón. Para comprobarlo sin ella, descarga el archivo JSON y ejecuta:"
download: Descargar {format}
phase:
  title: Mezclando…
  waiting: Esperando a {seats:player}.
  time_left: "Tiempo restante:"
  note: El dispositivo de cada jugador añade un secreto al reparto, para que el salón no pueda elegirlo. No tienes que hacer nada.
  withhold: Repartir sin mi secreto
  not_dealt: No se repartió nada.
live:
  own: Este navegador añade su propio secreto a la mezcla.
  elsewhere: Tu secreto para la mezcla no está en este navegador. Comprueba el reparto en el dispositivo con el que te sentaste.
  awaited_elsewhere: Abre el salón en el dispositivo con el que te sentaste. Su secreto hace falta para probar el reparto.
  no_pledge: Ningún secreto tuyo está en la mezcla. El reparto se fija antes de jugar, pero el salón pudo elegirlo.
  left_out: "{names} {names|quedó|quedaron} fuera de la mezcla, así que este reparto no está probado."
