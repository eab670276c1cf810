name: Memoria
tagline: Destapa dos y recuerda las demás.
guide:
  play:
    flip: Las fichas están boca abajo en {rows} filas de {columns}, y cada dibujo aparece dos veces. En tu turno, destapa dos.
    pair: Si son iguales, la pareja es tuya y vuelves a jugar. Si no, quedan a la vista de ambos durante {reveal_time:time}, se tapan y pasa el turno.
    clock: Tienes {turn_time:time} para destapar cada ficha. Si se agota el tiempo, se destapa una al azar por ti.
  win:
    most: Cuando se han encontrado todas las parejas, gana el bote quien tenga más.
    draw: Con las mismas parejas cada uno, hay empate y se devuelven las dos apuestas.
log:
  flipped: "{seat:player} destapa {square}."
  paired: "{seat:player} encuentra una pareja."
  missed: Las fichas son distintas.
  turned_down: ""
words:
  all_pairs_found: se han encontrado todas las parejas
ui:
  first: Puntos
  second: Aros
  down: boca abajo
  found: "{name}, pareja de {seat:player}"
  missed: No son pareja. Recuérdalas.
  star: estrella
  heart: corazón
  moon: luna
  fish: pez
  tree: árbol
  house: casa
  key: llave
  umbrella: paraguas
  boat: barco
  bolt: rayo
  cup: taza
  crown: corona
  apple: manzana
  bell: campana
  cloud: nube
  cat: gato
  flag: bandera
  gem: gema
