<config xmlns="http://www.ehcache.org/v3">
  <cache alias="products">
    <key-type>java.lang.Long</key-type>
    <value-type>java.lang.String</value-type>
    <loader-writer>
      <class>io.github.cuckooguard.jcache.Table$ForEhcache</class>
    </loader-writer>
    <resources>
      <heap>10</heap>
      <offheap unit="MB">1</offheap>
    </resources>
  </cache>
</config>
