games: Juegos
bot_name: "{name} (bot)"
easy_bot_name: "{name} (bot fácil)"
hard_bot_name: "{name} (bot difícil)"
log_in: Entrar
log_out: Salir
welcome: Toma asiento
welcome_note: Basta con un nombre y una contraseña. Las fichas son de juguete.
new_here: Es mi primera vez
have_account: Ya tengo cuenta
name: Nombre
name_hint: De 3 a 16 letras sin tilde, cifras, _ o -
password: Contraseña
password_hint: Al menos 6 caracteres
create_account: Crear cuenta
wrong_password: El nombre y la contraseña no coinciden.
by_invitation: A este salón se entra con invitación. Para unirte necesitas un enlace o un código de su administrador.
code: Código de invitación
invited: Tienes una invitación
already_in: Ya has entrado como {name}.
pass_it_on: Una invitación es para quien no tiene cuenta. Para usar esta, sal primero.
guest:
  note: Un visitante juega partidas gratis, sin fichas ni puntuación. Crea una cuenta para tenerlas y conservar tus partidas.
  keep: Guardar mis partidas
  kept: Conservarás tus partidas de visitante.
  left_behind: Tus partidas de visitante no pasan a una cuenta que ya existe.
  log_out_note: Un visitante no puede volver a entrar, así que perderás tu lista de partidas.
  no_page: Para esta página hace falta una cuenta.
wallet: "{available} fichas para jugar y {held} en las mesas"
sound: Sonido
preferences: Tema e idioma
theme: Tema
language: Idioma
close: Cerrar
cancel: Cancelar
link: Enlace
copy: Copiar
copied: Enlace copiado.
copy_it: El enlace está seleccionado, listo para copiar.
local_link: Este enlace solo funciona en este equipo, así que nadie más puede abrirlo. Inicia el salón con --host 0.0.0.0 y ábrelo con su dirección de red.
logout_pending: Has salido en este navegador. El salón cerrará la sesión en cuanto haya conexión.
reconnecting: Reconectando…
members_only: Este salón es para sus miembros
members_only_note: Entra para ver quién juega.
to_the_hall: Volver al salón
try_again: Reintentar
broken: No se pudo cargar esta pantalla.
themes:
  light: Día
  dark: Tapete
  midnight: Medianoche
  claret: Burdeos
desk: Administración
