name: Generala
tagline: Cinco dados, tres tiros y once casillas por llenar.
guide:
  play:
    throw: En tu turno, tira cinco dados hasta tres veces. Entre tiro y tiro, aparta los que quieras y tira el resto.
    score: Tras cualquier tiro puedes acabar el turno anotando en una casilla libre de tu planilla. Si los dados no sirven para esa casilla, anotas 0.
    clock: Tienes {turn_time:time} para cada tiro o anotación. Si se agota el tiempo, se hace el primer tiro por ti o, si ya tiraste, se anota la casilla que más paga.
  win:
    numbers: Las casillas del 1 al 6 valen la suma de los dados que muestran ese número.
    hands: La escalera (1-2-3-4-5, 2-3-4-5-6 o 3-4-5-6-1) vale 20, el full 30 y el póker, cuatro iguales, 40. Valen 5 más si son servidos, es decir, anotados en el primer tiro.
    generala: Cinco iguales son una generala, que vale 50. Si ya anotaste una, la segunda vale 100 como doble. Una generala servida gana la partida en el acto.
    total: Si no, gana el bote el total más alto tras once rondas. Los empatados en cabeza se lo reparten y, si empatan todos, se devuelven las apuestas.
log:
  kept: "{seat:player} aparta {dice}."
  thrown: "{seat:player} saca {dice}."
  scored: "{seat:player} anota {points} en {row:word}."
words:
  "1": unos
  "2": doses
  "3": treses
  "4": cuatros
  "5": cincos
  "6": seises
  straight: escalera
  full: full
  poker: póker
  generala: generala
  double: generala doble
  cards_full: todas las planillas están completas
  served_generala: generala servida
ui:
  card: Planilla
  round: Ronda {round}/{rounds}
  double: Doble
  total: Total
  score: Anotar {points} en {row:word}
  throw: Tirar
  left: "{throws_left|Queda|Quedan} {throws_left} {throws_left|tiro|tiros}"
  hold: Aparta dados o anota · {throws_left|queda|quedan} {throws_left} {throws_left|tiro|tiros}
  pick_row: Elige una casilla para anotar
