// A JupyterLab extension for the site, small enough to need no bundler.

(() => {
  // JupyterLite never answers comm_info_request, and saved widgets wait for that answer before they
  // show. They ask only a kernel that is still starting or busy, or that has made no widget.
  function answerForKernels(kernels) {
    const connectTo = kernels.connectTo.bind(kernels);
    const requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
    kernels.connectTo = (options) => Object.assign(connectTo(options), { requestCommInfo });
  }

  // Python takes the longest to load, so it should not wait until the notebook has been drawn.
  function startKernel(sessions) {
    const path = new URLSearchParams(location.search).get("path");
    if (!path?.endsWith(".ipynb")) return;
    const name = path.split("/").pop();
    const session = { path, name, type: "notebook", kernel: { name: "python" } };
    sessions.startNew(session, { kernelConnectionOptions: { handleComms: false } });
  }

  const plugin = {
    id: "minimax-lab:site",
    autoStart: true,
    activate({ serviceManager, started }) {
      answerForKernels(serviceManager.kernels);
      started.then(() => startKernel(serviceManager.sessions));
    },
  };
  const extension = { __esModule: true, default: plugin };
  (window._JUPYTERLAB ??= {})["minimax-lab"] = { init() {}, get: async () => () => extension };
})();
