export const CHANNELS = { call: 'lacuna:call', drop: 'lacuna:drop', event: 'lacuna:event' } as const;
