<config xmlns="http://www.ehcache.org/v3">
  <cache-template name="table">
    <key-type>java.lang.Long</key-type>
    <value-type>java.lang.String</value-type>
    <loader-writer>
      <class>io.github.cuckooguard.jcache.Table$ForEhcache</class>
    </loader-writer>
    <heap>100</heap>
  </cache-template>
  <cache alias="products" uses-template="table"/>
  <cache alias="prices" uses-template="table"/>
</config>
