<View><Taxonomy><Choice value="A" alias="1"><Choice value="B &amp; C"/></Choice></Taxonomy></View>
