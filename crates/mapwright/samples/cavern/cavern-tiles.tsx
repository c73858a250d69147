<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cavern-tiles" tilewidth="16" tileheight="16" tilecount="15" columns="5">
 <image source="cavern-tiles.png" width="80" height="48"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="rubble"/>
 <tile id="2" type="lava"/>
 <tile id="3" type="water"/>
 <tile id="4" type="slug-hole"/>
 <tile id="5" type="path"/>
 <tile id="6" type="foundation"/>
 <tile id="7" type="dirt"/>
 <tile id="8" type="loose-rock"/>
 <tile id="9" type="hard-rock"/>
 <tile id="10" type="solid-rock"/>
 <tile id="11" type="crystal-seam"/>
 <tile id="12" type="ore-seam"/>
 <tile id="13" type="recharge-seam"/>
 <tile id="14" type="other"/>
</tileset>
