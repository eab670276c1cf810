name: Damas
tagline: Salta, corona y limpia el tablero.
guide:
  play:
    move: Empiezan las oscuras. Un peón avanza una casilla en diagonal. Al llegar a la última fila se corona, y ahí acaba su jugada. Una dama se mueve una casilla por cualquier diagonal.
    capture: Se captura saltando una pieza rival hasta la casilla libre que hay detrás; los peones solo saltan hacia delante. Capturar es obligatorio, y la pieza sigue saltando mientras pueda. Si hay varias cadenas, vale cualquiera.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, se elige una jugada al azar por ti.
  win:
    stuck: Captura o bloquea todas las piezas rivales para ganar el bote. Quien no puede mover pierde.
    draw: Hay tablas, y se devuelven las dos apuestas, cuando se da la misma posición por tercera vez, o tras {draw_moves} jugadas de cada bando sin capturas ni movimientos de peón.
log:
  stepped: "{seat:player} mueve de {origin} a {square}."
  jumped: "{seat:player} salta desde {origin} y captura en {captured}."
  crowned: "{seat:player} corona una dama en {square}."
words:
  no_pieces: cae la última pieza
  blocked: ninguna pieza puede moverse
  repetition: la misma posición tres veces
  no_progress: demasiadas jugadas sin capturas ni movimientos de peón
ui:
  first: Oscuras
  second: Claras
  first_man: peón oscuro
  first_king: dama oscura
  second_man: peón claro
  second_king: dama clara
  must_capture: "Te toca: debes capturar"
