<!-- The page: a header, the stage, and panels on either side of it. -->
<script setup lang="ts">
import AgentPanel from './components/AgentPanel.vue';
import AppHeader from './components/AppHeader.vue';
import DirectionsPanel from './components/DirectionsPanel.vue';
import DropZone from './components/DropZone.vue';
import ExitsPanel from './components/ExitsPanel.vue';
import FaultNote from './components/FaultNote.vue';
import FleetPanel from './components/FleetPanel.vue';
import MapPanel from './components/MapPanel.vue';
import ReportPanel from './components/ReportPanel.vue';
import RoutePanel from './components/RoutePanel.vue';
import SearchPanel from './components/SearchPanel.vue';
import SettingsPanel from './components/SettingsPanel.vue';
import StageNotices from './components/StageNotices.vue';
import StageView from './components/StageView.vue';
import WorldPanel from './components/WorldPanel.vue';
</script>

<template>
  <div class="page">
    <AppHeader class="header" />
    <StageView class="stage" />
    <div class="panels">
      <FaultNote class="under" />
      <aside class="left" aria-label="Route and world">
        <RoutePanel />
        <AgentPanel />
        <WorldPanel />
        <SearchPanel />
      </aside>
      <aside class="right" aria-label="Report and map">
        <FleetPanel />
        <ReportPanel />
        <DirectionsPanel />
        <ExitsPanel />
        <MapPanel />
        <SettingsPanel />
      </aside>
    </div>
    <StageNotices />
    <DropZone />
  </div>
</template>

<style scoped>
.page {
  --stage: max(21rem, 54dvh);
}
.header {
  grid-area: header;
}
.stage {
  grid-area: stage;
  height: var(--stage);
}
.panels {
  grid-area: panels;
}
.panels,
aside {
  background: var(--panel);
  scrollbar-width: thin;
}
/* A phone has the panels under the map, which stays in view while they are scrolled. */
@media (max-width: 759.9px) and (min-height: 620px) {
  .stage {
    position: sticky;
    top: 0;
    z-index: 1;
  }
  .panels :deep(:is(input, select, button, summary)) {
    scroll-margin-top: calc(var(--stage) + 1rem);
  }
}
.under {
  margin: 0.5rem 0.75rem 0;
}
@media (min-width: 760px) {
  .under {
    display: none;
  }
  .page {
    --stage: auto;
    display: grid;
    height: 100dvh;
    grid-template: 'header header' auto 'panels stage' minmax(0, 1fr) / 18.5rem minmax(0, 1fr);
  }
  .panels,
  aside {
    overflow-y: auto;
  }
}
@media (min-width: 1200px) {
  .page {
    grid-template:
      'header header header' auto
      'left stage right' minmax(0, 1fr) / 18.5rem minmax(0, 1fr) 17rem;
  }
  .panels {
    display: contents;
  }
  .left {
    grid-area: left;
    border-right: 1px solid var(--rule);
  }
  .right {
    grid-area: right;
    border-left: 1px solid var(--rule);
  }
}
</style>
