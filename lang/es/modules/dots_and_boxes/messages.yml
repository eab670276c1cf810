name: Puntos y cajas
tagline: Traza una línea, cierra una caja y repite.
guide:
  play:
    move: Por turnos, traza una línea horizontal o vertical entre dos puntos vecinos, en una hoja de {columns} cajas de ancho y {rows} de alto.
    box: El cuarto lado de una caja la hace tuya, sin importar quién trazó los demás, y después debes trazar otra línea. Nunca es obligatorio cerrar una caja.
    clock: Tienes {turn_time:time} por línea. Si se agota el tiempo, se traza una al azar por ti.
  win:
    boxes: Cuando están trazadas todas las líneas, quien tenga más cajas gana el bote.
    draw: Con las mismas cajas hay empate y se devuelven las dos apuestas.
log:
  drew: "{seat:player} traza {line}."
  closed: "{seat:player} cierra {boxes|una caja|dos cajas}."
words:
  boxes: se cuentan las cajas
ui:
  first: Círculos
  second: Rombos
  free: "{line}, sin trazar"
  drawn: "{line}, trazada por {seat:player}"
  closes: cierra una caja
  again: Caja tuya. Traza otra línea
