name: Ludo
tagline: Lleva tus cuatro fichas a la meta y manda a casa las de tus rivales.
guide:
  play:
    roll: Tira el dado y avanza una ficha esas casillas. Hace falta un seis para sacar una ficha de casa, y cada seis da otra tirada. Si solo hay una jugada posible, se hace en el acto.
    capture: Si caes sobre fichas rivales, vuelven a su casa, salvo en las ocho casillas seguras. Las fichas pueden compartir casilla y adelantarse.
    clock: Tienes {turn_time:time} para tirar y otro tanto para elegir. Si se agota el tiempo, se tira el dado por ti o avanza la ficha más adelantada que pueda moverse.
  win:
    lane: Tras dar la vuelta, la ficha entra en tu pasillo, donde nadie puede alcanzarla. Para llegar a la meta necesita el número exacto.
    home: El primero en llevar sus cuatro fichas a la meta gana el bote.
log:
  rolled: "{seat:player} saca un {die}."
  stuck: "{seat:player} no puede mover."
  entered: "{seat:player} saca una ficha de casa."
  moved: "{seat:player} avanza una ficha {steps} {steps|casilla|casillas}."
  captured: "{seat:player} le come una ficha a {rival:player}."
  arrived: "{seat:player} lleva una ficha a la meta."
words:
  all_home: cuatro fichas han llegado a la meta
ui:
  roll: Tirar
  to_roll: Tira el dado
  to_move: Mueve una ficha iluminada
  token: "Ficha de {seat:player}, {place}"
  yard: en casa
  ring: a {left} casillas de la meta
  lane: en el pasillo, a {left} de la meta
  home: en la meta
  would_end: Quedaría {place}
  would_capture: Comería y quedaría {place}
