// A stand-in for the part of JATOS's jatos.js that the player uses. It speaks the same protocol, and fails in the same ways.
// It leaves out the heartbeats and the retries of its own, and opens a closed channel sooner.
(() => {
  const run = location.pathname.split("/").at(-3);
  let channel;
  let session = {};
  let version = null;
  let writing;
  let writes = 0;
  let ending = false;

  /** As jQuery's promises do, this gives a failure several values, and has no finally. */
  function receipt(promise) {
    promise.catch(() => {});
    return { then: (done, failed) => void promise.then(done, (values) => failed(...values)) };
  }

  async function request(path, options) {
    const reply = await fetch(path, options).catch(() => Promise.reject(["the request failed"]));
    if (reply.status !== 200) throw [reply.statusText, reply.status];
  }

  function settle(stored) {
    if (stored) writing?.resolve();
    else writing?.reject(["Batch session update failed"]);
    writing = undefined;
  }

  function openChannel(opened) {
    channel = new WebSocket(`ws://${location.host}/publix/${run}/batch/open`);
    channel.onmessage = (event) => {
      const message = JSON.parse(event.data);
      for (const { path, value } of message.patches ?? []) session[path.slice(1)] = value;
      session = message.data ?? session;
      version = message.version;
      opened();
      if (message.id === writing?.id) settle(message.action === "SESSION_ACK");
    };
    channel.onclose = () => {
      session = {};
      version = null;
      settle(false);
      opened();
      setTimeout(openChannel, 200, opened);
    };
  }

  function set(name, value) {
    return receipt(new Promise((resolve, reject) => {
      if (channel.readyState !== WebSocket.OPEN || writing) throw ["Can't send batch session patch"];
      writing = { id: ++writes, resolve, reject };
      const patches = [{ op: "add", path: `/${name}`, value }];
      channel.send(JSON.stringify({ action: "SESSION", id: writes, patches, version, versioning: true }));
    }));
  }

  const loaded = fetch("initData").then((reply) => reply.json()).then((data) => {
    Object.assign(window.jatos, data);
    return new Promise(openChannel);
  }).catch(() => {});

  window.jatos = {
    onLoad: (callback) => void loaded.then(callback),
    batchSession: { getAll: () => structuredClone(session), set },
    appendResultData: (body) => receipt(request("resultData", { method: "POST", body })),
    endStudyAjax(successful) {
      if (ending) return receipt(Promise.reject(["Can end/abort study only once."]));
      ending = true;
      return receipt(request(`../end?successful=${successful}`));
    },
  };
})();
