<!-- The page: a header, the stage, and panels on either side of it. -->
<script setup lang="ts">
import AppHeader from './components/AppHeader.vue';
import DropZone from './components/DropZone.vue';
import FleetPanel from './components/FleetPanel.vue';
import MapPanel from './components/MapPanel.vue';
import ReportPanel from './components/ReportPanel.vue';
import RoutePanel from './components/RoutePanel.vue';
import SearchPanel from './components/SearchPanel.vue';
import SettingsPanel from './components/SettingsPanel.vue';
import StageView from './components/StageView.vue';
import WorldPanel from './components/WorldPanel.vue';
</script>

<template>
  <div class="page">
    <AppHeader class="header" />
    <StageView class="stage" />
    <div class="panels">
      <aside class="left" aria-label="Route and world">
        <RoutePanel />
        <SearchPanel />
        <WorldPanel />
      </aside>
      <aside class="right" aria-label="Report and map">
        <FleetPanel />
        <ReportPanel />
        <MapPanel />
        <SettingsPanel />
      </aside>
    </div>
    <DropZone />
  </div>
</template>

<style scoped>
.page {
  display: grid;
  grid-template: 'header' auto 'stage' max(24rem, 66dvh) 'panels' auto / minmax(0, 1fr);
}
.header {
  grid-area: header;
}
.stage {
  grid-area: stage;
}
.panels {
  grid-area: panels;
}
.panels,
aside {
  background: var(--panel);
  scrollbar-width: thin;
}
@media (min-width: 760px) {
  .page {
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
