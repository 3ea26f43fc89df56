@problemName P
@timeStamps true
@classLabel true a b
@data
(0,1),(2,?):(1,3),(2,4):a
(2024-01-31 10:00:00,1):(2024-02-01,2):b
