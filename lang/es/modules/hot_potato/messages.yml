name: Patata caliente
tagline: Pasa la bomba. Nadie sabe cuánto dura la mecha.
guide:
  play:
    throw: Una bomba encendida le cae a un jugador al azar. Quien la tiene se la lanza a cualquiera que siga en juego, que tarda {catch_time:time} en atraparla antes de poder pasarla.
    fuse: La mecha dura entre {min_fuse:time} y {max_fuse:time}, y nadie sabe cuánto. El tictac se acelera a medida que arde, pero no revela lo que queda.
    clock: Si retienes la bomba {hold_limit:time}, se lanza por ti al azar.
  win:
    blast: Cuando se acaba la mecha, quien tiene la bomba queda fuera. Es tuya desde el momento en que te la lanzan. Después se enciende otra entre los demás.
    last: El último jugador en pie gana el bote.
log:
  lit: "A {holder:player} le cae una bomba encendida."
  thrown: "{seat:player} se la lanza a {target:player}."
  caught: ""
  exploded: "La bomba estalla y {seat:player} queda fuera."
  carried_off: "{seat:player} se lleva la bomba."
ui:
  throw_to: Lanzar a
  throw_it: Tienes la bomba. ¡Lánzala!
  holds: "{seat:player} tiene la bomba"
  next: Ya viene otra bomba
  out: Fuera
