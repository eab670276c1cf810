name: Batalla naval
tagline: Encuentra la flota oculta antes de que encuentren la tuya.
guide:
  play:
    fleet: "Cada jugador tiene una flota oculta, colocada al azar en una cuadrícula de {size} por {size}. Largo de los barcos: {fleet}. Los barcos nunca se tocan, ni siquiera por una esquina."
    if_max_shuffles: Antes de la batalla puedes recolocar tu flota al azar hasta {max_shuffles} {max_shuffles|vez|veces}.
    ready: La batalla empieza cuando ambos están listos, o al cabo de {placement_time:time}. Se sortea quién dispara primero, salvo que lo elija el anfitrión.
    shoot: Por turnos, dispara a una casilla de la cuadrícula rival. Sabrás si es agua, tocado o hundido. Acertar no da otro disparo.
    clock: Tienes {turn_time:time} por disparo. Si se agota el tiempo, se elige una casilla al azar por ti.
  win:
    sink: Un barco se hunde cuando todas sus casillas están tocadas. Hunde toda la flota rival para ganar el bote.
log:
  laid: ""
  ready: "{seat:player} tiene lista su flota."
  battle_began: "Empieza la batalla y dispara primero {first:player}."
  missed: "{seat:player} dispara a {square}: agua."
  hit: "{seat:player} dispara a {square}: tocado."
  sunk: "{seat:player} dispara a {square}: hundido."
  revealed: Se muestran las dos flotas.
words:
  fleet_sunk: se ha hundido una flota entera
ui:
  shuffle: Recolocar
  ready: Listo
  shuffles_left: "{shuffles|Queda|Quedan} {shuffles} {shuffles|cambio|cambios}"
  place: Recoloca tu flota o pulsa Listo
  fire: Te toca disparar
  placing: Colocando
  is_ready: Flota lista
  afloat: "{ships} {ships|barco|barcos} a flote"
  own_sea: Tu flota
  sea_of: Flota de {seat:player}
  lengths: "Largo de los barcos a flote: {lengths}"
  ship: barco
  miss: agua
  hit: tocado
  sunk: hundido
  clear: junto a un barco hundido
  open: sin disparar
