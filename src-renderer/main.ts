import { mount } from 'svelte';
import App from './App.svelte';
import { listenForCommands } from './commands';
import { app } from './state.svelte';
import './theme.css';

await app.connect();
listenForCommands();
mount(App, { target: document.body });
