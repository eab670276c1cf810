// In Node, the package `ws` takes this module's place.

export default WebSocket;
