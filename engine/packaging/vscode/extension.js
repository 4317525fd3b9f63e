// Keeps `llrw lsp` running with the current settings.
'use strict';
const os = require('os');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;
let restarts = Promise.resolve(); // one at a time

async function stop() {
  const old = client;
  client = undefined;
  // A server that has died cannot be asked to stop, and that must not keep the next from starting.
  await old?.dispose().catch(() => {});
}

async function start() {
  if (!vscode.workspace.isTrusted) return;
  const settings = vscode.workspace.getConfiguration('llrw');
  const command = (settings.get('path') || 'llrw').replace(/^~(?=\/)/, os.homedir());
  // Naming a transport would add --stdio to the arguments.
  const server = { command, args: ['lsp', ...settings.get('arguments')] };
  client = new LanguageClient('llrw', 'llrw', server, {
    documentSelector: [{ scheme: 'file', language: 'llrw' }],
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot start '${command} ${server.args.join(' ')}'. Check the settings llrw.path and llrw.arguments.`);
  }
}

function restart() {
  restarts = restarts.then(stop).then(start);
  return restarts;
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand('llrw.restart', restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('llrw') && restart()));
  return restart();
};

exports.deactivate = stop;
