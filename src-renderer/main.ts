import { mount } from 'svelte';
import App from './App.svelte';
import { app } from './state.svelte';
import './theme.css';

await app.connect();
mount(App, { target: document.body });
