name: Ajedrez
tagline: Sesenta y cuatro casillas y un rey que acorralar.
guide:
  play:
    move: Los colores se sortean, salvo que los elija el anfitrión, y empiezan las blancas. Ninguna jugada puede dejar amenazado a tu propio rey.
    pieces: Las torres van por filas y columnas, los alfiles por diagonales y la dama por todas ellas. El rey se mueve una casilla y los caballos saltan en L. Los peones avanzan una casilla, o dos desde su inicio, y capturan en diagonal.
    special: Valen el enroque y la captura al paso. El peón que llega a la última fila se convierte en dama, torre, alfil o caballo, a tu elección.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, se elige una jugada al azar por ti.
  win:
    mate: El jaque mate gana el bote. Amenaza al rey rival de modo que ninguna jugada pueda salvarlo.
    draw: Hay tablas, y se devuelven las dos apuestas, de mutuo acuerdo, por rey ahogado o cuando no quedan piezas para dar mate. También hay tablas si abandonas, o pierdes por tiempo, ante un bando que no puede dar mate.
    if_draws_has_automatic: Hay tablas en el acto cuando se da la misma posición por tercera vez, o tras 50 jugadas de cada bando sin capturas ni movimientos de peón.
    if_draws_has_claimed: Cualquiera de los dos puede reclamar tablas cuando se da la misma posición por tercera vez, o tras 50 jugadas de cada bando sin capturas ni movimientos de peón. La quinta vez, o 75 de esas jugadas, la partida termina sin que nadie lo pida.
log:
  moved: "{seat:player} mueve de {origin} a {square}: {san}."
  captured: "{seat:player} captura {piece:word} en {square}."
  castled: "{seat:player} se enroca."
  promoted: El peón de {square} se convierte en {piece:word}.
  checked: "{seat:player} está en jaque."
words:
  pawn: un peón
  knight: un caballo
  bishop: un alfil
  rook: una torre
  queen: una dama
  king: el rey
  checkmate: jaque mate
  stalemate: rey ahogado
  material: material insuficiente
  repetition: la misma posición tres veces
  no_progress: 50 jugadas sin capturas ni movimientos de peón
ui:
  first: Blancas
  second: Negras
  white_pawn: peón blanco
  white_knight: caballo blanco
  white_bishop: alfil blanco
  white_rook: torre blanca
  white_queen: dama blanca
  white_king: rey blanco
  black_pawn: peón negro
  black_knight: caballo negro
  black_bishop: alfil negro
  black_rook: torre negra
  black_queen: dama negra
  black_king: rey negro
  moved: "{seat:player} mueve {piece:word} de {origin} a {square}."
  in_check: "Te toca: estás en jaque"
  premove: "Premovimiento: {origin}–{square}"
  premove_dropped: Premovimiento ilegal.
  promote: ¿En qué se convierte el peón?
  taken: "Capturas de {seat:player}: {pieces}"
