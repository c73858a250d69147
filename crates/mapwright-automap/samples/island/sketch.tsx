<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sketch" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="sketch.png" width="80" height="16"/>
 <tile id="0" type="Sea"/>
 <tile id="1" type="Land"/>
 <tile id="2" type="Forest"/>
 <tile id="3" type="Path"/>
 <tile id="4" type="House"/>
</tileset>
