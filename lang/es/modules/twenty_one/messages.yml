name: Veintiuno
tagline: Acércate a 21 más que tu rival, sin pasarte.
guide:
  play:
    deal: Cada jugador recibe una carta tapada, que solo él ve, y otra boca arriba. No hay banca.
    turns: Por turnos, pide otra carta boca arriba o plántate, que es definitivo. Con 21 te plantas sin que se te pregunte.
    values: Las figuras valen 10. El as vale 11, o 1 si con 11 te pasarías.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, pides con 16 o menos y te plantas con más.
  win:
    bust: Si te pasas de 21, pierdes en el acto.
    total: Cuando los dos se plantan, se destapan las cartas y el total más alto gana el bote. Un 21 de dos cartas gana a uno de más; cualquier otra igualdad es un empate.
ui:
  total: Total
  showing: A la vista
  stands: Se planta
  bust: Se pasa
  hole: Solo tú ves tu primera carta.
  motto: Gana quien más se acerque a 21
log:
  dealt: "{seat:player} recibe {card:card} boca arriba."
  peeked: "La carta tapada de {seat:player} es {card:card}."
  hit: "{seat:player} pide y recibe {card:card}."
  stood: "{seat:player} se planta."
  busted: "{seat:player} se pasa de 21."
  shown: "{seat:player} muestra {cards:card} y suma {total}."
words:
  hit: Pedir
  stand: Plantarse
  bust: una mano se pasó de 21
  higher_total: gana el total más alto
  two_card_21: gana el 21 de dos cartas
  equal_totals: los totales son iguales
