<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sigscope">
    <comment>SigScope document</comment>
    <sub-class-of type="application/json"/>
    <icon name="sigscope"/>
    <glob pattern="*.sigscope"/>
    <magic priority="60">
      <match type="string" offset="0:32" value="&quot;sigscope-document&quot;"/>
    </magic>
  </mime-type>
</mime-info>
