function love.conf(t)
    t.version = "11.4"
    t.window.title = "Truewake"
    t.window.width, t.window.height = 1120, 630
    t.window.resizable = true
    t.window.depth = 24
    t.window.msaa = 4
    t.modules.audio, t.modules.sound, t.modules.physics = false, false, false
end
