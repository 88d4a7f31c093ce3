<config xmlns="http://www.ehcache.org/v3">
  <cache alias="products">
    <key-type>java.lang.Long</key-type>
    <value-type>java.lang.String</value-type>
    <loader-writer>
      <class>io.github.cuckooguard.examples.ehcache.Products</class>
    </loader-writer>
    <heap>1000</heap>
  </cache>
</config>
