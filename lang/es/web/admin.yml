title: Administración
leave: Cerrar el panel
refresh: Actualizar
done: Listo
player: Jugador
reason: Motivo
own_ban: Esta dirección o tu cuenta de jugador está vetada, y parte del panel no puede cargarse. Levanta el veto en Vetos y vuelve a abrir esta sección.
login:
  note: Es un acceso aparte del de los jugadores, y dura hasta que cierres la pestaña.
  with: Entrar con
  password: Contraseña
  password_hint: "Se define con: stakehall admin set-password"
  token: Token de administración
  token_hint: El ajuste admin_token, o el archivo admin-token de la carpeta de datos.
  enter: Abrir el panel
  wrong_password: Esa no es la contraseña de administración, o aún no se ha definido ninguna.
  wrong_token: Ese no es el token de administración.
room:
  title: Sala de póquer
  note: Ves las cartas de todos, y queda en el registro que miraste.
  none: No hay ninguna sala abierta.
players:
  title: Jugadores
  none: No hay nadie sentado. Los bots no figuran aquí.
  no_address: Sin dirección conocida
  kick: Echar
  kick_whom: Echar a {player}
  kick_note: Se retira de la mano, sale de {room} con sus fichas y no puede volver a sentarse allí por un tiempo.
  message: Mensaje
  message_hint: Opcional. Lo verá si intenta sentarse de nuevo.
  kicked: Has echado a {player}.
accounts:
  title: Cuentas
  search: Buscar por nombre
  with_guests: Con visitantes
  count: "{count} {count|cuenta|cuentas}"
  none: Ninguna cuenta coincide.
  guest: visitante
  held: "+ {chips} en las mesas"
  last_visit: "Última visita: {time}"
  no_visit: Sin visitas conocidas
  since: "alta: {time}"
  banned: Con veto
invitations:
  title: Invitaciones
  sign_up: Cuentas nuevas
  who: Quién puede crear una cuenta
  modes:
    open: Cualquiera
    invite: Con invitación
    closed: Nadie
  effects:
    open: Cualquiera puede registrarse. En un salón público, también se puede jugar gratis como visitante.
    invite: Para registrarse hace falta un código de la lista de abajo. No hay visitantes.
    closed: Nadie puede registrarse, ni con un código. Quien tiene cuenta sigue entrando. No hay visitantes.
  uses: Para cuántas personas
  lifetime: Válida durante
  lifetimes:
    hour: 1 h
    day: 24 h
    week: 7 días
    month: 30 días
  make: Crear invitación
  none: Aún no hay invitaciones.
  terms: "Usos: {used} de {uses} · hasta {time}"
  states:
    used: agotada
    lapsed: caducada
    revoked: revocada
  show: Ver
  show_which: Ver {code}
  send: Envía esta invitación
  qr: El enlace de la invitación, como código QR
  revoke: Revocar
  revoke_which: Revocar {code}
  revoke_note: Nadie más podrá registrarse con ella. Las cuentas ya creadas se quedan.
  revoked: "{code} queda revocada."
bans:
  title: Vetos
  new: Nuevo veto
  ban: Vetar
  ban_whom: Vetar a {player}
  whom: Jugador o dirección IP
  length: Por cuánto tiempo
  lengths:
    ten_minutes: 10 min
    hour: 1 h
    day: 24 h
    week: 7 días
    for_ever: Para siempre
  minutes: Minutos
  minutes_hint: Cualquier número. 0 es para siempre.
  reason_hint: Opcional. El jugador lo verá.
  account_only: Vetar solo la cuenta
  reach: Si no, también se veta su última dirección, con todos los que la comparten.
  reach_of: Si no, también se veta {address}, con todos los que la comparten.
  spare_own: No vetar la dirección si también es la mía
  banned: "Veto impuesto: {whom}"
  address: IP {address}
  search: Buscar por nombre o IP
  latest: últimos {count}
  matching: "{matching} de {total}"
  none: No hay nadie vetado.
  no_match: Ningún veto coincide.
  permanently: para siempre
  unban: Readmitir
  unban_whom: Readmitir a {whom}
  no_reason: No se anotó ningún motivo.
  lifts_account: Se levantan el veto de la cuenta, el de la dirección que lo acompañaba y cualquier bloqueo de una sala.
  lifts_address: Se libera la dirección. Las cuentas vetadas siguen vetadas.
  unbanned: "Veto levantado: {whom}"
flags:
  title: Alertas
  note: Juego que parece amañado para acumular fichas o puntos. Una alerta no es una prueba, así que mira antes sus partidas.
  none: Nada parece amañado.
  more: Hay alertas más antiguas. Aparecerán cuando resuelvas estas.
  kinds:
    new_accounts: Victorias sobre cuentas nuevas
    quick_resignations: Abandonos rápidos
    all_ins: All-ins repetidos
  why:
    new_accounts: Varias cuentas nuevas apenas han hecho otra cosa que perder contra {player}.
    quick_resignations: En un solo día, cinco o más partidas contra {player} se abandonaron nada más empezar.
    all_ins: "{player} y el mismo rival se juegan una y otra vez casi todas sus fichas."
  with: "Contra:"
  matches: "{count} {count|partida o mano|partidas o manos}, la última el {time}"
  hand: Mano de póquer {hand}
  tournament: "Torneo: {game}"
  result: "Victoria de {won} sobre {lost}"
  reverse: Revertir {count}
  dismiss:
    title: Descartar esta alerta
    verb: Descartar
    note: Sus partidas se mantienen. La alerta vuelve si hay otra parecida.
refunds:
  title: Reembolsos
  live: Partidas en juego
  none_live: No hay ninguna partida en juego.
  finished: Partidas terminadas de un jugador
  find: Buscar
  any: Cualquier partida
  link: Su enlace o identificador
  open: Abrir
  wallet: Carteras
  wallet_note: Da fichas de la casa a un jugador, o retíraselas. Así se corrige también una mano de la sala de póquer que no tenga alerta.
  account: Cuenta
  chips: Fichas
  chips_hint: Un número negativo retira fichas.
  reason_hint: Queda para siempre en el libro de cuentas, y los jugadores pueden leerlo.
  reversed: Revertida
  house: La casa
  fees: Las comisiones
  nothing_moved: No había fichas en juego.
  covered: A {player} le faltaban {chips}, que puso la casa.
  call_off:
    title: Anular esta partida
    verb: Anular
    note: Termina ahora y se devuelven todas las apuestas.
    done: Partida anulada
  reverse:
    title: Revertir esta partida
    verb: Revertir
    note: Se retiran las ganancias y la comisión, y se reembolsa a quienes perdieron. Los resultados y las puntuaciones quedan como si no se hubiera jugado.
    done: Partida revertida
  reverse_flag:
    title: Revertir estas partidas
    verb: Revertir
    note: Se devuelven las fichas, y los resultados y las puntuaciones quedan como si no se hubieran jugado. Quien tenga esas fichas en una sala de póquer deja su asiento. No se puede deshacer.
    done: Partidas revertidas
  adjust:
    title: Ajustar una cartera
    verb: Mover las fichas
    done: Cartera ajustada
tournaments:
  title: Torneos
  live: Abiertos o en juego
  none_live: No hay ningún torneo abierto ni en juego.
  none_ended: No ha terminado ningún torneo.
  call_off:
    title: Anular este torneo
    verb: Anular
    note: Termina ahora, con sus partidas, y se devuelven todas las inscripciones.
    done: Torneo anulado.
  reverse:
    title: Revertir estos premios
    verb: Revertir premios
    note: Se retiran los premios y la comisión, y se devuelven todas las inscripciones. Sus partidas siguen contando. No se puede deshacer.
    done: Premios revertidos.
passwords:
  title: Contraseñas
  heading: Una contraseña perdida
  note: Se genera una contraseña nueva, para que se la hagas llegar.
  reset: Restablecer contraseña
  question: La contraseña de {player} deja de valer, y se cierran todas sus sesiones.
  given: Nueva contraseña de {player}
  given_hint: Solo se muestra esta vez. Puede cambiarla en su perfil.
standing:
  title: Mesas fijas
  note: Una mesa fija está siempre en la lista de mesas, y se reabre tras cada partida.
  none: No hay mesas fijas.
  place: Poner una mesa
  verb: Poner
  name_hint: Hasta 32 de a-z, 0-9, _ y -. El nombre de una mesa que ya pusiste cambia sus condiciones.
  seats: "{seats} {seats|asiento|asientos}"
  from_settings: En los ajustes
  placed: "{name} ya está en la lista de mesas."
  remove: Quitar
  remove_which: Quitar {name}
  remove_note: Sale de la lista de mesas. Si hay una partida en curso, se juega hasta el final.
  removed: Has quitado {name}.
settings:
  title: Ajustes
  scope: Ajustes de
  hall: El salón
  note: Un cambio rige desde la próxima partida o mano, y se conserva al reiniciar.
  edited: "{count} {count|editado|editados}"
  general: General
  is_on: Activado
  is_off: Desactivado
  empty: vacío
  one_a_line: Uno por línea
  pick_colour: Elegir un color para {key}
  by_default: "Por defecto: {value}"
  by_admin: "Fijado en este panel · Por defecto: {value}"
  by_source: "De {source}: {value}"
  unsaved: Sin guardar
  changes: "{count} {count|cambio|cambios} sin guardar"
  save: Guardar
  discard: Descartar
  saved: Ajustes guardados.
  refused: No se guardó nada. Mira los campos marcados.
  reset: Restablecer
  reset_key: Restablecer {key}
  reset_all: Restablecer todo
  reset_question: "{scope}: todas las claves vuelven a su valor por defecto."
  set_aside: "Tus cambios no se aplican, porque ya no encajan: {problem}"
backups:
  title: Copias
  last: "Última copia de seguridad válida: {time}"
  none: Aún no hay copias de seguridad
  next: "Próxima copia: {time}. Copias que se guardan: {kept}."
  "off": Aquí no se hacen copias programadas. Solo las hace stakehall up, según su ajuste backup_every.
  failed: La copia de seguridad del {time} falló.
  skipped: La copia de seguridad del {time} se omitió porque queda poco espacio en el disco.
  overdue: La copia de seguridad prevista para el {time} no se ha hecho.
  note: Están en {folder}. Cópialas también a otra máquina y protégelas, porque contienen todos los secretos del salón.
trail:
  title: Registro
  note: Cada acción se anota antes de hacerse, así que también figuran las que fallaron.
  none: Aún no se ha hecho nada.
  hide_looks: Ocultar los vistazos a salas
  by:
    token: con token
    password: con contraseña
  actions:
    adjust: Ajustar una cartera
    ban: Vetar
    bridge_token: Dar paso a un jugador de un puente
    renew_link: Cambiar el enlace de una partida
    call_off: Anular una partida
    call_off_tournament: Anular un torneo
    create_account: Crear una cuenta
    erase_account: Borrar una cuenta
    create_code: Crear una invitación
    direct_room: Dirigir una sala
    dismiss_flag: Descartar una alerta
    edit_settings: Editar ajustes
    kick: Echar
    list_room_players: Listar los jugadores de una sala
    log_in: Entrar
    log_out: Salir
    observe_room: Observar una sala
    place_standing_table: Poner una mesa fija
    remove_standing_table: Quitar una mesa fija
    adopt_key: Cambiar la clave de firma
    reset_password: Restablecer una contraseña
    reset_settings: Restablecer ajustes
    reverse: Revertir una partida
    revoke_code: Revocar una invitación
    reverse_flag: Revertir las partidas de una alerta
    reverse_prizes: Revertir los premios de un torneo
    start_tournament: Empezar un torneo
    set_admin_password: Definir la contraseña de administración
    unban: Readmitir
  facts:
    address: Dirección
    chips: Fichas
    code: Código
    command: Orden
    flag: Alerta
    game: Juego
    id: Id
    kind: Tipo
    match: Partida
    matches: Partidas
    message: Mensaje
    name: Nombre
    options: Opciones
    player: Jugador
    reason: Motivo
    reset: Restablecido
    room: Sala
    scope: De
    seats: Asientos
    set: Fijado
    stake: Apuesta
    tournament: Torneo
    uses: Usos
    until: Hasta
