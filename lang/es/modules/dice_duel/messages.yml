name: Duelo de dados
tagline: Dos dados cada uno y pura suerte.
guide:
  play:
    throw: En cada ronda, los dos jugadores tiran dos dados, uno después del otro. Se turnan para empezar.
    clock: Tienes {turn_time:time} para tirar. Si se agota el tiempo, los dados se tiran por ti y sale lo mismo que habría salido.
  win:
    round: La suma más alta gana la ronda. Los dobles no valen nada especial y, si hay empate, se vuelve a tirar.
    match: La partida es al mejor de {best_of}. Quien gane más de la mitad de esas rondas se lleva el bote.
log:
  round_began: "Ronda {round}: tira primero {first:player}."
  thrown: "{seat:player} saca {total} ({dice})."
ui:
  throw: Tirar
  round: Ronda {round} · gana quien llegue a {wins_needed}
  tied: Empate. Se vuelve a tirar.
