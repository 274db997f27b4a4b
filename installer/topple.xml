<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-topple">
    <comment>Topple level</comment>
    <sub-class-of type="application/json"/>
    <icon name="topple"/>
    <glob pattern="*.topple"/>
  </mime-type>
</mime-info>
