<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dressing" tilewidth="16" tileheight="16" tilecount="54" columns="9">
 <image source="dressing.png" width="144" height="96"/>
</tileset>
