<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lacuna">
    <comment>Lacuna project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="lacuna"/>
    <glob pattern="*.lacuna"/>
  </mime-type>
</mime-info>
