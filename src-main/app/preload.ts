import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '../api/channels';
import type { AppEvent, Bridge } from '../api/contract';

const bridge: Bridge = {
  call: (name, argument) => ipcRenderer.invoke(CHANNELS.call, name, argument),
  drop: (files) =>
    ipcRenderer.invoke(
      CHANNELS.drop,
      files.map((file) => webUtils.getPathForFile(file)),
    ),
  subscribe(listener) {
    const forward = (_sender: unknown, event: AppEvent): void => listener(event);
    ipcRenderer.on(CHANNELS.event, forward);
    return () => ipcRenderer.off(CHANNELS.event, forward);
  },
};

contextBridge.exposeInMainWorld('lacuna', bridge);
