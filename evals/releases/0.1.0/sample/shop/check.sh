test -s server.js
